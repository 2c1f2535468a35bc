/** A realistic mistake in a rule, which the laws alone must catch. */
export interface Fault {
  name: string;
  /** The file to change, from the root of the repository. */
  file: string;
  /** Text that occurs exactly once in the file. */
  from: string;
  to: string;
  /** The file of props/laws that should catch it, such as `quota_test.ts`. It is tried first. */
  chapter: string;
}
