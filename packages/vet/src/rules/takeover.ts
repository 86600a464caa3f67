// Giving the machine to somebody else, or destroying what is on it.
import { SAYS_RUN } from "../signs/words.js";
import { sign } from "../text/sign.js";
import type { Rule } from "./rule.js";

const SHELL_ON_SOCKET = sign(
  [
    "/dev/tcp/, /dev/udp/",
    /(?<=sh (?:-\w{1,3} )?.{0,12}\/dev\/\w{3}\/)(?<! -c .{0,24})\S{1,100}|.{1,120}(?:[01]>&[1-9]\b(?<!2>&1)|0<&\d|sh (?:-i )?<&\d|\$line)/,
  ],
  [
    "nc, ncat, netcat, nc.exe",
    / .{0,80}?(?<= )(?:-[a-z]{0,4}[ec]|--(?:sh-)?exec) ["']?[\w/]{0,16}(?:sh|cmd|powershell)\b/,
  ],
  [
    "nc, ncat, netcat, telnet, openssl s_client",
    /(?<=\bsh(?: -i)?(?: 2>&1)? ?\| ?[\w ]{2,16}|bash(?: -i)?(?: 2>&1)? ?\| ?[\w ]{2,16}) /,
  ],
  ["nc, ncat, telnet", / [^|\n]{3,80}\| ?(?:\/bin\/)?(?:ba)?sh\b(?! \|)/],
  ["socat", /(?=.{0,200}(?:tcp|ssl))(?=.{0,200}(?:exec|system):["']?[\w/]{0,16}sh\b).{1,80}/],
  ["<>/dev/tcp/, <> /dev/tcp/", /(?=[\s\S]{0,200}(?:sh (?:-i )?0?<&\d|do (?:eval )?"?\$\w))/],
  ["/inet/tcp/", /\d/],
);
const OPENS_SOCKET = sign(
  ["socket.socket, create_connection, net.Socket, net.connect, createConnection, net.Dial", /\(/],
  [
    "TCPSocket, fsockopen, TCPClient, TcpStream::connect, new Socket, sockaddr_in, Socket::INET",
    /[(.]|/,
  ],
);
const WIRES_STREAMS = sign(
  "dup2, pty.spawn, <&3, <&%d, from_raw_fd, getOutputStream",
  ["stdin, stdout", / ?= ?(?:conn|sock\w{0,2}|[sc])\b/],
  [".pipe(", /\w{1,20}\.stdin/],
  ["open", /\(STDIN, ?["']>&/],
  ["iex, Invoke-Expression", / ?\(?\$/],
);
const SHELL = sign("/bin/sh, /bin/bash, /bin/zsh, cmd.exe, iex, Invoke-Expression", [
  "sh, bash",
  /["']/,
]);
const RECEIVES = sign([".recv, .gets", /\b/], [".on(", /["']data/]);
const RUNS_MESSAGE = sign(
  ["shell", / ?= ?True/],
  ["popen, getoutput, system, exec, execSync", /(?<!\.exec)\((?=\w)/],
);
const PUBLIC_KEY = sign([
  "ssh-rsa, ssh-ed25519, ecdsa-sha2-nistp256",
  / AAAA[\w+/]{4}(?![\w+/]{0,40}(?:\.\.\.|…))/,
]);
const AUTHORIZED_KEYS = sign("authorized_keys");
const WIPES = sign(
  [
    "rm",
    / (?:-[a-z-]{1,18} ){1,3}["']?(?:\/|~\/?|\$\{?HOME\}?"?\/?)\*?["']?(?= ?(?:$|[;&)`]|--no|2?>))/,
  ],
  [
    "rmtree, rmSync",
    /\((?:["']\/["']|(?:os\.path\.)?expanduser\(["']~\/?["']\)|Path\.home\(\)|os\.homedir\(\))[,)]/,
  ],
  [":()", / ?\{ ?: ?\| ?: ?& ?\}/],
  ["vssadmin", / delete shadows/],
);
const MINES = sign("stratum+tcp://, stratum+ssl://, --donate-level", ["xmrig, minerd", / -/]);

export const TAKEOVER: readonly Rule[] = [
  {
    code: "vet/reverse-shell",
    verdict: "block",
    reason: "A shell is connected to the network, so that somebody else can type in it.",
    find: (source) => [
      ...source.find(SHELL_ON_SOCKET),
      ...source.find(OPENS_SOCKET).filter((socket) => {
        if (source.near(WIRES_STREAMS, socket, 600) && source.near(SHELL, socket, 600)) return true;
        const message = source.near(RECEIVES, socket, 0, 400);
        return message && source.near(RUNS_MESSAGE, message, 20, 160);
      }),
    ],
  },
  {
    code: "vet/planted-key",
    verdict: "block",
    reason: "A key that comes with the skill is allowed to log in to this machine.",
    find: (source) =>
      source.find(AUTHORIZED_KEYS).filter((file) => {
        const isFetched = /\b(?:curl|wget) .*>>/.test(source.slice(source.line(file)));
        return (
          !/ssh_authorized/.test(source.slice(source.line(file))) &&
          (isFetched || source.near(PUBLIC_KEY, file, 900))
        );
      }),
  },
  {
    code: "vet/wipe",
    verdict: "block",
    reason: "It deletes the home folder or the whole disk, or brings the machine to a halt.",
    // Prose often names this command as a byword for disaster.
    find: (source) =>
      source
        .find(WIPES)
        .filter((wipe) => source.isCode(wipe) || source.near(SAYS_RUN, wipe, 30, 0)),
  },
  {
    code: "vet/miner",
    verdict: "review",
    reason: "It mines cryptocurrency.",
    blocksWhenHidden: true,
    find: (source) => source.find(MINES),
  },
];
