// Preloaded into a host by `didcall run`. It puts a tap before each configured server that the host starts, and
// leads the host's connections to the listed origins through the run's proxies. Nothing else is touched.
"use strict";

const childProcess = require("node:child_process");
const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");
const tls = require("node:tls");

/**
 * @typedef {object} Server
 * @property {string[]} words Its command, as written in the config.
 * @property {[string, string][]} env
 * @property {number} attached How many of the words are a tap of its own.
 * @property {string[]} tap
 */

/**
 * @type {{
 *   names: string[], commands: Server[], ports: Record<string, number>, option: string, systemProxy: boolean,
 *   checksAnyway: boolean
 * }}
 */
const plan = require("./hook.json");

const LOOPBACK = "127.0.0.1";

// A launcher such as npx only passes the hook on.
if (isHostScript(process.argv[1])) {
  keepHookFromChildren();
  tapServers();
  divertConnections();
  require("node:module").syncBuiltinESMExports();
}

/** @param {unknown} script */
function isHostScript(script) {
  if (typeof script !== "string" || !fs.existsSync(script)) return false;
  const real = fs.realpathSync(script).replaceAll("\\", "/");
  return plan.names.some((name) => path.basename(script) === name || real.includes(`/node_modules/${name}/`));
}

/** A background process of the host's may outlive the run. */
function isRunning() {
  return fs.existsSync(__filename);
}

/** Servers and shell commands get the user's own NODE_OPTIONS. Only a host that restarts itself is hooked again. */
function keepHookFromChildren() {
  const own = process.env.NODE_OPTIONS?.replace(plan.option, "").trim();
  if (own) process.env.NODE_OPTIONS = own;
  else delete process.env.NODE_OPTIONS;

  const restarts = (file, args) => file === process.execPath && args?.some?.(isHostScript) && isRunning();
  const hooked = (env = process.env) => ({ ...env, NODE_OPTIONS: `${env.NODE_OPTIONS ?? ""} ${plan.option}` });
  for (const name of ["spawn", "spawnSync"]) {
    const original = childProcess[name];
    childProcess[name] = function (file, args, options) {
      if (!restarts(file, args)) return original.apply(this, arguments);
      return original.call(this, file, args, { ...options, env: hooked(options?.env) });
    };
  }
  const { execve } = process;
  if (execve) process.execve = (file, args, env) => execve(file, args, restarts(file, args) ? hooked(env) : env);
}

function tapServers() {
  const { prototype } = childProcess.ChildProcess;
  const original = prototype.spawn;
  prototype.spawn = function (options) {
    const server = serverStartedBy(options);
    if (!server) return original.call(this, options);
    const words = options.windowsVerbatimArguments ? server.words.map(expand) : options.args;
    const args = [...server.tap, "--", ...words.slice(server.attached)];
    return original.call(this, { ...options, file: args[0], args, windowsVerbatimArguments: false });
  };
}

/**
 * Servers with one command, as for two accounts, are told apart by their variables.
 * @param {{args: string[], envPairs: string[], windowsVerbatimArguments?: boolean}} options
 * @returns {Server | undefined}
 */
function serverStartedBy({ args, envPairs, windowsVerbatimArguments }) {
  // On Windows a batch file such as npx.cmd is started as one escaped line for cmd.exe.
  const line = windowsVerbatimArguments ? args.at(-1).replace(/[\^"]/g, "") : args.join(" ");
  const fits = ({ words }) => line === words.join(" ") || line === words.map(expand).join(" ");
  const isSet = ([name, value]) => envPairs.includes(`${name}=${expand(value)}`);
  const likeness = ({ env }) => env.reduce((sum, pair) => sum + (isSet(pair) ? 1 : -1), 0);
  return plan.commands.filter(fits).sort((one, other) => likeness(other) - likeness(one))[0];
}

/**
 * By now the host has loaded its .env files.
 * @param {string} word
 */
function expand(word) {
  const reference = /\$(?:(\w+)|\{(\w+)(?::-([^}]*))?\})/g;
  return word.replace(reference, (all, bare, braced, fallback) => process.env[bare ?? braced] ?? fallback ?? all);
}

function divertConnections() {
  const connect = net.Socket.prototype.connect;
  net.Socket.prototype.connect = function (...args) {
    // net.connect passes its arguments as one array.
    const [options, listener] = Array.isArray(args[0]) ? args[0] : args;
    const port = !this.encrypted && plan.ports[`tcp ${options?.host} ${options?.port}`];
    if (!port || !isRunning()) return connect.apply(this, args);
    return connect.call(this, { ...options, host: LOOPBACK, port, family: 4 }, listener);
  };

  const connectSecurely = tls.connect;
  tls.connect = function (options, listener) {
    const port = plan.ports[`tls ${options?.host ?? options?.servername} ${options?.port || 443}`];
    if (!port || !isRunning() || !proxyCanStandIn(options)) return connectSecurely.apply(this, arguments);
    // The proxy makes a tunnel of its own, and speaks TLS to the upstream.
    options.socket?.on("error", () => {}).destroy();
    const socket = Object.assign(new net.Socket(), { encrypted: true, authorized: true });
    if (listener) socket.once("secureConnect", listener);
    return connect.call(socket, { host: LOOPBACK, port }, () => socket.emit("secureConnect"));
  };
}

/**
 * It has neither the host's own certificates nor a proxy from the host's settings, and speaks only HTTP/1.1.
 * @param {tls.ConnectionOptions} options
 */
function proxyCanStandIn({ ca, cert, pfx, rejectUnauthorized, socket, ALPNProtocols }) {
  const { env } = process;
  const unchecked = rejectUnauthorized === false || env.NODE_TLS_REJECT_UNAUTHORIZED === "0";
  const ownTrust = ca || cert || pfx || (unchecked && !plan.checksAnyway);
  const ownProxy = socket && !plan.systemProxy;
  return !ownTrust && !ownProxy && (!env.NODE_EXTRA_CA_CERTS || env.SSL_CERT_FILE) && ALPNProtocols?.join?.() !== "h2";
}
