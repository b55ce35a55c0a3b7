// Classifies the DOM event behind a state change, so that views need not describe their own changes.

export interface Interaction {
  /**
   * `typing`: text entry or a slider, whose consecutive changes merge. `command`: a button, a list,
   * a file or Enter. `selection`: a click, drag or key in a figure or a table.
   */
  kind: "typing" | "command" | "selection";
  /** Names the control: `Typed in “Next turn”`. */
  label?: string;
  /** Equal for the changes of one typing run, or of one dispatched event. */
  groupId: number;
  /** Whether the keystroke removes text. */
  isDeletion?: boolean;
}

export const TEXT_FIELD =
  "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])";

const CONTROL = "input, select, textarea, button:not([aria-pressed], [aria-current])";
const EVENT_TYPES = "click pointerup wheel keydown input change focusout drop".split(" ");
const MAX_LABEL_LENGTH = 40;

let latest: { event: Event; interaction: Interaction } | undefined;
let groupCount = 0;
let typingRun: { field: Element; groupId: number } | undefined;
let isTaskGrouped = false;

/** Starts to observe events. Returns a function that stops. */
export function trackInteractions(): () => void {
  const controller = new AbortController();
  const options = { capture: true, passive: true, signal: controller.signal };
  for (const type of EVENT_TYPES) window.addEventListener(type, storeInteraction, options);
  window.addEventListener("beforeinput", endRunOnReplacement, options);
  return () => controller.abort();
}

/** The cause of a change that is made now. An asynchronous change is grouped with its task. */
export function getInteraction(): Interaction {
  if (latest && latest.event.eventPhase !== Event.NONE) return latest.interaction;
  if (!isTaskGrouped) {
    isTaskGrouped = true;
    groupCount++;
    queueMicrotask(() => (isTaskGrouped = false));
  }
  const { kind = "command", label } = latest?.interaction ?? {};
  return kind === "typing"
    ? { kind: "command", groupId: groupCount }
    : { kind, label, groupId: groupCount };
}

function storeInteraction(event: Event): void {
  if (!(event.target instanceof Element)) return;
  if (event.type === "focusout") typingRun = undefined;
  // A handler that moves the focus dispatches a nested event, which is part of the same action.
  if (latest && latest.event.eventPhase !== Event.NONE) return;
  if (event.type === "focusout" && !event.target.matches(TEXT_FIELD)) return;
  latest = { event, interaction: classifyEvent(event, event.target) };
}

/** Text that a paste or a keystroke replaces must stay recoverable, so it ends the run. */
function endRunOnReplacement({ target }: Event): void {
  const isField = target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement;
  if (isField && target.selectionStart !== target.selectionEnd) typingRun = undefined;
}

function classifyEvent(event: Event, target: Element): Interaction {
  const isText = target.matches(TEXT_FIELD);
  const control = target.closest(CONTROL);
  const name = control && getControlName(control);
  if (event.type === "input" && (isText || target.matches("[type=range]"))) {
    if (typingRun?.field !== target) typingRun = { field: target, groupId: ++groupCount };
    return {
      kind: "typing",
      label: name ? `${isText ? "Typed in" : "Changed"} ${name}` : undefined,
      groupId: typingRun.groupId,
      isDeletion: event instanceof InputEvent && event.inputType.startsWith("delete"),
    };
  }
  const groupId = ++groupCount;
  const file = target instanceof HTMLInputElement ? target.files?.[0] : undefined;
  if (file) return { kind: "command", label: `Opened ${quoteName(file.name)}`, groupId };
  if (!control) return { kind: event.type === "drop" ? "command" : "selection", groupId };
  const verb = control.matches("button") ? "Pressed" : "Changed";
  return { kind: "command", label: name ? `${verb} ${name}` : undefined, groupId };
}

function getControlName(control: Element): string | undefined {
  const label = (control as HTMLInputElement).labels?.[0];
  // A label that wraps a list would otherwise include the text of every option.
  const labelText = [...(label?.childNodes ?? [])].find(
    (node) => !node.contains(control) && node.textContent?.trim(),
  )?.textContent;
  const buttonText = control.matches("button") ? control.textContent : undefined;
  const name = (control.getAttribute("aria-label") ?? labelText ?? buttonText)?.trim();
  return name ? quoteName(name) : undefined;
}

function quoteName(name: string): string {
  return `“${name.length > MAX_LABEL_LENGTH ? `${name.slice(0, MAX_LABEL_LENGTH)}…` : name}”`;
}
