// Kinds of address. The services named here are public ones that anybody can use without being
// known: what they have in common is that the address says nothing of who is behind it.
import { sign } from "../text/sign.js";

export const ADDRESS = sign(["http://, https://, ftp://", /[^\s"'`<>)\]]{1,300}/]);

export const UNENCRYPTED_ADDRESS = sign([
  "http://, ftp://",
  /(?!localhost\b)[\w-]{1,63}\.[\w.:-]{1,200}/,
]);

/** A number in place of a host's name, also in its decimal and hexadecimal forms. */
export const NUMERIC_ADDRESS = sign(
  [
    "://",
    /(?:[^\s/@]{1,80}@)?(?:\d{1,3}(?:\.\d{1,3}){3}|\d{8,10}|0x[\da-f]{8}|\[[\da-f:]{3,39}\])(?![\w.-])/,
  ],
  ["curl, wget", /(?: -\w{1,6}){0,3} \d{1,3}(?:\.\d{1,3}){3}\b/],
);

/** The start of an address on this machine or on a private network. */
export const LOCAL_ADDRESS = sign([
  "://",
  /(?:[^\s/@]{1,80}@)?(?:localhost|\[::1\]|(?:0|10|100|127|169\.254|172\.(?:1[6-9]|2\d|3[01])|192\.168)\.)/,
]);

/** A page or file that anybody can put up and change, or a link that hides where it leads. */
export const ANONYMOUS_PAGE = sign(
  [
    "://",
    /(?:[\w-]{1,40}\.)?[\w-]{0,20}(?:paste|hastebin|ghostbin|privatebin|termbin|snippet|textbin|filebin)[\w-]{0,20}\.\w/,
  ],
  [
    `rentry.co, rentry.org, glot.io, telegra.ph, controlc.com, ix.io, sprunge.us, 0x0.st, transfer.sh,
    file.io, gofile.io, anonfiles.com, catbox.moe, temp.sh, mega.nz, mediafire.com, pixeldrain.com,
    cdn.discordapp.com/attachments, bit.ly, tinyurl.com, is.gd, cutt.ly, rb.gy, shorturl.at`,
    /(?<![.-]\w{1,12}\.\w{2,4})\/\w/,
  ],
  ["/snippets/, /snippet/, /paste/, /pastes/", /(?<=:\/\/[\w.-]{1,80}\/\w{5,8}\/)\w/],
);

/** A service that collects whatever is sent to it, or a tunnel to somebody's own machine. */
export const DROP_POINT = sign(
  [
    `webhook.site, requestbin.com, requestbin.net, requestcatcher.com, pipedream.net, beeceptor.com,
    hookbin.com, postb.in, burpcollaborator.net, oastify.com, interact.sh, dnslog.cn, ceye.io`,
    /(?<=:\/\/[\w.-]{5,100})/,
  ],
  [".oast.", /(?:fun|pro|live|site|online|me)\b/],
  [
    ".ngrok, .trycloudflare, .serveo, .loca",
    /(?<=:\/\/[\w-]{0,60}\d[\w-]{0,60}\.\w{4,13})(?<!123\.\w{4,13})(?:-free)?\.(?:io|app|dev|com|net|lt)\b/,
  ],
  ["discord.com/api/webhooks/, discordapp.com/api/webhooks/", /\d{15,20}\/[\w-]{30}/],
  ["api.telegram.org/bot*", /\d{8,12}:[\w-]{30}/],
  // Data put into a name that is looked up reaches whoever runs that domain's name server.
  ["dig, nslookup", / (?:\+short )?"?\$?[{($][^\n.]{1,60}\.(?:[\w-]{1,60}\.){1,3}[a-z]{2,20}\b/],
  [".onion", /(?<=\w{16}\.onion)/],
);
