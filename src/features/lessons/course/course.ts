import type { Lesson } from "./lesson.ts";
import { adaptingLesson } from "./adapting.ts";
import { lengthLesson } from "./length.ts";
import { limitsLesson } from "./limits.ts";
import { matrixLesson } from "./matrix.ts";
import { searchingLesson } from "./searching.ts";
import { svdLesson } from "./svd.ts";
import { weightingLesson } from "./weighting.ts";

/** The lessons that explain LSA itself. */
export const coreLessons: Lesson[] = [matrixLesson, weightingLesson, svdLesson, searchingLesson];

export const advancedLessons: Lesson[] = [lengthLesson, adaptingLesson, limitsLesson];

export const lessons: Lesson[] = [...coreLessons, ...advancedLessons];
