/// <reference lib="dom" />
/** The script of a lesson's page and of the playground. */
import { openLesson } from "./lesson_page.ts";
import { openPlayground } from "./playground_page.ts";
import { connect } from "./remote.ts";

const open = document.querySelector("#playground") ? openPlayground : openLesson;
open(connect(new URL("worker.js", import.meta.url)));
