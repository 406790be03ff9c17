/** One `quoth serve` child, spoken to in MCP over its stdio. It is started again by the first call after a crash. */

import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync, lstatSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";

export type Content = { type: "text"; text: string } | { type: "image"; data: string; mimeType: string };
/** Private hosts and local folders that the user has allowed, or could be asked to. */
export type Grant = { hosts?: string[]; paths?: string[] };
export type Result = { content: Content[]; isError?: boolean; _meta?: { "quoth/refused"?: Grant } };
export type Listeners = { signal?: AbortSignal; onProgress?: (note: string) => void };

type Pending = { resolve: (result: Result) => void; reject: (error: Error) => void } & Listeners;
type Message = {
  id?: number;
  method?: string;
  params?: { progressToken?: number; message?: string };
  result?: Result;
  error?: { message: string };
};

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const CLOSING_MS = 2000;

export class Server {
  private child: Child | undefined;
  private readonly cwd: string;
  private readonly environment: NodeJS.ProcessEnv;

  constructor(cwd: string, environment: NodeJS.ProcessEnv) {
    this.cwd = cwd;
    this.environment = environment;
  }

  start(): Child {
    if (!this.child?.alive) this.child = new Child(this.cwd, this.environment);
    return this.child;
  }

  async call(name: string, args: object, grant: Grant, listeners: Listeners): Promise<Result> {
    const child = this.start();
    await child.ready(listeners);
    return child.request("tools/call", { name, arguments: args }, listeners, { "quoth/grant": grant });
  }

  async close(): Promise<void> {
    await this.child?.close();
  }
}

class Child {
  alive = true;
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly pending = new Map<number, Pending>();
  private readonly initialized: Promise<void>;
  private readonly exited: Promise<void>;
  private isReady = false;
  private lastId = 0;
  private lastWords = "";

  constructor(cwd: string, env: NodeJS.ProcessEnv) {
    this.process = spawn(python(), [join(ROOT, "scripts", "run"), "serve"], { cwd, env, windowsHide: true });
    this.process.stdin.on("error", () => {}); // a dead child is reported once, by its exit
    this.process.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.lastWords = text.trim().split("\n").at(-1) || this.lastWords;
    });
    let unfinished = "";
    // Not readline, which also ends a line at U+2028: JSON may hold that unescaped.
    this.process.stdout.setEncoding("utf8").on("data", (text: string) => {
      const lines = text.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      for (const line of lines) if (line.startsWith("{")) this.receive(JSON.parse(line));
    });
    this.exited = new Promise((resolve) => {
      const end = (cause: string) => {
        this.alive = false;
        for (const call of this.pending.values()) call.reject(new Error(cause));
        resolve();
      };
      this.process.on("error", () => end("quoth needs Python 3.11 to 3.14 on PATH. The user must install it."));
      this.process.on("exit", () => (this.alive = false));
      this.process.on("close", () => end(`quoth stopped; the next call starts it again. ${this.lastWords}`.trim()));
    });
    const hello = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "pi", version: "1" } };
    this.initialized = this.request("initialize", hello, {}).then(() => {
      this.send({ method: "notifications/initialized" });
      this.isReady = true;
    });
    this.initialized.catch(() => {}); // reported to whoever calls
  }

  async ready({ signal, onProgress }: Listeners): Promise<void> {
    if (this.isReady) return;
    signal?.throwIfAborted();
    onProgress?.("Starting quoth (its first start sets it up, which takes a minute)");
    await new Promise<void>((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(new Error("Cancelled.")), { once: true });
      this.initialized.then(resolve, reject);
    });
  }

  request(method: string, params: object, listeners: Listeners, meta: object = {}): Promise<Result> {
    const id = ++this.lastId;
    const cancel = () => {
      this.send({ method: "notifications/cancelled", params: { requestId: id } });
      this.pending.get(id)?.reject(new Error("Cancelled."));
    };
    return new Promise<Result>((resolve, reject) => {
      listeners.signal?.throwIfAborted();
      listeners.signal?.addEventListener("abort", cancel);
      this.pending.set(id, { resolve, reject, ...listeners });
      this.send({ id, method, params: { ...params, _meta: { progressToken: id, ...meta } } });
    }).finally(() => {
      this.pending.delete(id);
      listeners.signal?.removeEventListener("abort", cancel);
    });
  }

  async close(): Promise<void> {
    this.process.stdin.end();
    // While it is still setting up, it reads no input and so cannot see that end.
    const timer = setTimeout(() => this.abandon(), this.isReady ? CLOSING_MS : 0);
    await this.exited;
    clearTimeout(timer);
  }

  private abandon(): void {
    this.process.kill("SIGKILL");
    this.process.stdout.destroy();
    this.process.stderr.destroy();
  }

  private send(message: object): void {
    this.process.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  private receive({ id, method, params, result, error }: Message): void {
    if (method === "notifications/progress") {
      this.pending.get(params?.progressToken ?? 0)?.onProgress?.(params?.message ?? "");
    } else if (result) {
      this.pending.get(id ?? 0)?.resolve(result);
    } else if (error) {
      this.pending.get(id ?? 0)?.reject(new Error(error.message));
    }
  }
}

/** By its whole path: Windows would look in the project's folder first. */
function python(): string {
  const windows = process.platform === "win32";
  const own = join(ROOT, ".venv", windows ? "Scripts/python.exe" : "bin/python");
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const names = windows ? ["py.exe", "python.exe"] : ["python3", "python"];
  return [own, ...names.flatMap((name) => folders.map((folder) => join(folder, name)))].find(isThere) ?? own;
}

/** The Microsoft Store's Python is an alias that `existsSync` cannot follow. */
function isThere(path: string): boolean {
  try {
    return existsSync(path) || (process.platform === "win32" && Boolean(lstatSync(path)));
  } catch {
    return false;
  }
}
