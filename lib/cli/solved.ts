/** `podlab solved`, typed outside the shell that holds the challenge's cluster. */
import { UsageError } from "../kubectl/framework/command.ts";

export function run(): never {
  throw new UsageError(
    'podlab solved works inside a challenge; "podlab learn LESSON --challenge" starts one',
  );
}
