/** The commands that Up and Down recall at the prompt. */

export interface History {
  add(command: string): void;
  /** Steps back (-1) or on (1). What was typed before the first step comes back after the newest command. */
  recall(step: number, typed: string): string;
}

export function createHistory(earlier: string[] = []): History {
  const commands: string[] = [];
  let at = 0;
  let draft = "";
  const history: History = {
    add(command): void {
      if (commands.at(-1) !== command) commands.push(command);
      at = commands.length;
    },
    recall(step, typed): string {
      if (at === commands.length) draft = typed;
      at = Math.max(0, Math.min(commands.length, at + step));
      return commands[at] ?? draft;
    },
  };
  earlier.forEach(history.add);
  return history;
}
