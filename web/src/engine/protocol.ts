// The requests and messages of `tactus/answer.hpp`, as far as the page reads them.
export type Request = { job: string } & Record<string, unknown>;

export interface Result {
  verdict?:
    | "sat"
    | "unsat"
    | "realizable"
    | "unrealizable"
    | "holds"
    | "fails"
    | "open"
    | "unknown"
    | "error";
  html?: string;
  reason?: string;
  message?: string;
  input?: string;
  line?: number;
  column?: number;
  requirements?: { name: string; ltl: string }[];
  step?: number;
  steps?: string[][];
  trace?: string;
  trace_line?: number;
  at_end?: boolean;
}

export function isAnswered(result: Result): boolean {
  return result.verdict !== "error" && result.html !== undefined;
}

export type Notification = { progress: string } | { preview: string };

export function isNotification(message: Notification | Result): message is Notification {
  return "progress" in message || "preview" in message;
}

export interface Engine {
  readonly description: string;
  // Never rejects. An abort gives the verdict "unknown".
  answer(
    request: Request,
    onNotification: (news: Notification) => void,
    signal: AbortSignal,
  ): Promise<Result>;
  // What to do about an "unknown" for that reason.
  getAdvice(reason: string): string;
}

export const CANCELLED: Result = { verdict: "unknown", reason: "cancelled" };
