/** The body of a watch. It reads from the log only as fast as the client takes it, and has no buffer. */
import { MEBIBYTE } from "../../base/numbers.ts";
import { errorLine, joined } from "./lines.ts";
import type { Log, Reader, Write } from "./log.ts";
import { expired } from "./options.ts";

export interface Feed {
  log: Log;
  /** The writes after this version are sent. */
  version: number;
  /** The lines that come before any write. */
  opening?: Iterator<Uint8Array>;
  /** Undefined for a write that the watch does not select. */
  lineOf(write: Write): Uint8Array | undefined;
  /** Given if the client takes bookmarks. */
  bookmark?(version: number): Uint8Array;
  latestVersion(): number;
  timeoutSeconds: number;
  signal: AbortSignal;
  /** Is given a function that ends the watch once it has caught up, and gives one to call when it is over. */
  endsWhen?(finish: () => void): () => void;
}

const CHUNK_BYTES = 64 * 1024;
const BOOKMARK_SECONDS = 60;
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/**
 * A client is dropped once it has taken nothing for this long with this much waiting. The system's buffers hold
 * megabytes, so a client that reads slowly but steadily seems to take nothing for many seconds at a time.
 */
export const STALL = { seconds: 60, backlog: 4 * MEBIBYTE };

export function streamOf(feed: Feed): ReadableStream<Uint8Array> {
  const { log, signal } = feed;
  let controller: ReadableStreamDefaultController<Uint8Array>;
  let [isWaiting, isFinishing, isBookmarkDue] = [false, false, false];
  let [seconds, stalledSeconds] = [0, 0];
  const reader: Reader = { version: feed.version, wake: send, drop };

  function nextLines(): Uint8Array[] {
    const lines: Uint8Array[] = [];
    let bytes = 0;
    const isFullWith = (line: Uint8Array): boolean => {
      lines.push(line);
      return (bytes += line.length) >= CHUNK_BYTES;
    };
    while (feed.opening) {
      const { done, value } = feed.opening.next();
      if (done) feed.opening = undefined;
      else if (isFullWith(value)) return lines;
    }
    // Asking stores whatever Events are due, so it comes before the log is read.
    const latest = feed.latestVersion();
    for (const write of log.since(reader.version)) {
      const line = feed.lineOf(write);
      reader.version = write.version;
      if (line && isFullWith(line)) return lines;
    }
    reader.version = Math.max(reader.version, latest);
    if (isBookmarkDue) lines.push(...bookmarks());
    isBookmarkDue = false;
    return lines;
  }

  /** A bookmark promises that all before it has been sent. */
  function bookmarks(): Uint8Array[] {
    const isTrue = !feed.opening && reader.version <= feed.latestVersion();
    return feed.bookmark && isTrue ? [feed.bookmark(reader.version)] : [];
  }

  function send(): void {
    if (!isWaiting) return;
    try {
      const lines = nextLines();
      log.release();
      if (lines.length > 0) {
        isWaiting = false;
        controller.enqueue(joined(lines));
      } else if (isFinishing) end();
    } catch (error) {
      // This may run outside any request, where a throw would end the server.
      if (free()) controller.error(error);
    }
  }

  function drop(): void {
    end(errorLine(expired(`too old resource version: ${reader.version} (the watch was read too slowly)`)));
  }

  /** Seconds are counted, not measured, so the time that the server itself is busy is not held against a client. */
  function everySecond(): void {
    if (++seconds % BOOKMARK_SECONDS === 0) isBookmarkDue = true;
    if (isWaiting) send();
    else if (++stalledSeconds >= STALL.seconds && log.sizeSince(reader.version) > STALL.backlog) drop();
  }

  function timeOut(): void {
    send();
    end(...bookmarks());
  }

  function end(...lastLines: Uint8Array[]): void {
    if (!free()) return;
    for (const line of lastLines) controller.enqueue(line);
    controller.close();
  }

  /** False if it was over already. */
  function free(): boolean {
    if (!log.readers.delete(reader)) return false;
    isWaiting = false;
    feed.opening = undefined;
    clearInterval(ticker);
    clearTimeout(deadline);
    signal.removeEventListener("abort", hangUp);
    stopListening?.();
    log.release();
    return true;
  }

  const hangUp = (): void => end();
  const ticker = setInterval(everySecond, 1000);
  const deadline = feed.timeoutSeconds > 0
    ? setTimeout(timeOut, Math.min(feed.timeoutSeconds * 1000, LONGEST_TIMEOUT_MS))
    : undefined;
  const stopListening = feed.endsWhen?.(() => {
    isFinishing = true;
    send();
  });
  log.readers.add(reader);
  signal.addEventListener("abort", hangUp);

  return new ReadableStream({
    start(given) {
      controller = given;
      if (signal.aborted) end();
    },
    pull() {
      [isWaiting, stalledSeconds] = [true, 0];
      send();
    },
    cancel: () => void free(),
  }, { highWaterMark: 0 });
}
