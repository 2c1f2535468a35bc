/** Every case, with its recording. Needs no permission. */
import { type Answer, parseAnswer } from "./answer.ts";
import { type KubeletCase, parseCase } from "./case.ts";
import { FILES } from "./index.ts";

export const RECORDED: { item: KubeletCase; answer?: Answer }[] = Object.keys(FILES)
  .filter((file) => file.endsWith(".sh"))
  .map((file) => {
    const name = file.slice(0, -".sh".length);
    const recording = FILES[`${name}.txt`];
    return { item: parseCase(name, FILES[file]!), answer: recording ? parseAnswer(recording) : undefined };
  });
