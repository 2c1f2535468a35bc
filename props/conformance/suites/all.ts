import type { AnySuite } from "../suite.ts";
import { lessonsSuite } from "./lessons.ts";

export const SUITES: AnySuite[] = [lessonsSuite];
