import { create } from "zustand";

interface NotificationState {
  /** The descriptions of the project file operations in progress. */
  tasks: string[];
  /** Shown above the view until it is dismissed. */
  message?: string;
}

export const useNotifications = create<NotificationState>(() => ({ tasks: [] }));

export function showNotification(message: string | undefined): void {
  useNotifications.setState({ message });
}

export async function trackTask<Result>(task: string, promise: Promise<Result>): Promise<Result> {
  useNotifications.setState(({ tasks }) => ({ tasks: [...tasks, task] }));
  try {
    return await promise;
  } finally {
    useNotifications.setState(({ tasks }) => ({ tasks: tasks.toSpliced(tasks.indexOf(task), 1) }));
  }
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
