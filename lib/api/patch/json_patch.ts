/** JSON Patch (RFC 6902): a list of steps, each at a path such as `/spec/taints/0`. */
import { nestsDeeperThan } from "../../base/nesting.ts";
import { clone, equal, type Fields, isRecord, own, setOwn } from "../../base/records.ts";
import { MAX_DEPTH } from "../decode/walk.ts";
import { ApiError } from "../errors.ts";

/** Each copy can double the object, so a short patch could otherwise fill the memory. */
export const MAX_COPIED_CHARACTERS = 3 * 1024 * 1024;
export const MAX_STEPS = 10_000;

/** Gives a patched copy. */
export function jsonPatch(target: unknown, steps: Fields[]): unknown {
  if (steps.length > MAX_STEPS) {
    const why = `The allowed maximum operations in a JSON patch is ${MAX_STEPS}, got ${steps.length}`;
    throw new ApiError("RequestEntityTooLarge", `Request entity too large: ${why}`);
  }
  const holder: Fields = { root: clone(target) };
  let copied = 0;
  for (const { op, path, from, value = null } of steps) {
    if (op === "add") add(locate(holder, path), clone(value));
    else if (op === "remove") take(locate(holder, path));
    else if (op === "replace") replace(locate(holder, path), clone(value));
    else if (op === "move") {
      const moved = take(locate(holder, from));
      add(locate(holder, path), moved);
    } else if (op === "copy") {
      const original = shallow(existing(locate(holder, from)));
      copied += JSON.stringify(original).length;
      if (copied > MAX_COPIED_CHARACTERS) refuse("the patch copies more than 3 MiB");
      add(locate(holder, path), clone(original));
    } else if (op !== "test") refuse(`"op" must be add, remove, replace, move, copy or test`);
    else if (!equal(read(locate(holder, path)) ?? null, value)) refuse(`the test of ${path} failed`);
  }
  return shallow(holder.root);
}

/** Copies and moves can build a value that is nested far deeper than any in the patch. */
function shallow(value: unknown): unknown {
  return nestsDeeperThan(MAX_DEPTH, value)
    ? refuse(`the patch nests values more than ${MAX_DEPTH} deep`)
    : value;
}

interface Place {
  path: string;
  parent: Fields | unknown[];
  key: string;
}

/** The API server does not say what is wrong, so the hint does. */
function refuse(hint: string): never {
  const message = "the server rejected our request due to an error in our request";
  throw new ApiError("Invalid", message, [{ path: "", message, hint }]);
}

function locate(holder: Fields, path: unknown): Place {
  if (typeof path !== "string" || !/^(\/|$)/.test(path)) {
    refuse(`each step needs a path that starts with "/"`);
  }
  let place: Place = { path, parent: holder, key: "root" };
  for (const part of path.split("/").slice(1)) {
    const parent = read(place);
    if (!isRecord(parent) && !Array.isArray(parent)) refuse(`${path}: "${place.key}" does not exist`);
    place = { path, parent, key: part.replaceAll("~1", "/").replaceAll("~0", "~") };
  }
  return place;
}

/** Kubernetes lets a negative index count from the end. */
function indexIn(length: number, { key, path }: Place): number {
  const index = Number(key) + (key.startsWith("-") ? length : 0);
  if (!/^-?\d+$/.test(key) || index < 0 || index >= length) refuse(`${path}: the list has no item ${key}`);
  return index;
}

function read(place: Place): unknown {
  const { parent, key } = place;
  return Array.isArray(parent) ? parent[indexIn(parent.length, place)] : own(parent, key);
}

function existing(place: Place): unknown {
  const value = read(place);
  return value === undefined ? refuse(`${place.path} does not exist`) : value;
}

function add(place: Place, value: unknown): void {
  const { parent, key } = place;
  if (!Array.isArray(parent)) setOwn(parent, key, value);
  else parent.splice(key === "-" ? parent.length : indexIn(parent.length + 1, place), 0, value);
}

/** Unlike the RFC, Kubernetes replaces a field that is not there. */
function replace(place: Place, value: unknown): void {
  const { parent, key } = place;
  if (Array.isArray(parent)) parent[indexIn(parent.length, place)] = value;
  else setOwn(parent, key, value);
}

function take(place: Place): unknown {
  const [value, { parent, key }] = [existing(place), place];
  if (Array.isArray(parent)) parent.splice(indexIn(parent.length, place), 1);
  else delete parent[key];
  return value;
}
