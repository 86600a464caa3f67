// The names that a statement defines, fills and uses, in shell, Python, JavaScript and their like.

const ASSIGNED =
  /^\s{0,80}(?:(?:<\?php|while true do|do|then|export|const|let|var|val|local|my|final|readonly|mut|static|private|string|byte\[\]|[A-Z][\w<>[\]]{1,30}) ){0,3}\$?(?:self\.|this\.)?(\w{1,60})(?:, \w{1,20})?(?:\[[^\]\n]{0,60}\]|: [\w[\]<>]{1,30})? ?[:+]?=(?![=>])/;
const BOUND =
  /\bas (\w{1,60})(?::|\n)|\bwhile \(?\$?(\w{1,60}) = |\bfunction ?\((\w{1,60})\)|\bfor \(?(?:const |let |_, )?(\w{1,60}) (?:in|of|:=) |\b(\w{1,60})(?: ?\+= ?|\)? ?=>|(?<=function ?\(\w{1,9}, ?\w{1,60})\)|\.(?:append|push|add\w{0,12}|attach|set[\w]{0,12}|update|write\w{0,5}|extend)\()/g;
const WRITTEN_FILE =
  /(?:(?<=[^\s=>2-] ?)>>? ?|\s(?:-[a-z]{0,5}o|--output|-OutFile|-out) |\b(?:tar -?[a-z]{0,4}f|zip(?: -\w{1,4})?|cp(?: -\w{1,4})? \S{1,200}) |(?:writeFile(?:Sync)?|make_archive|open(?=\([^,\n]{1,80}, ?["']w))\(|(?:urlretrieve|copy\w{0,8}|DownloadFile)\([^,\n]{1,200}, ?)["']?(?:[\w.~${}:-]{0,60}[/\\]){0,9}\$?\{?([\w.-]{1,60})/gi;
/** `curl -O` and `wget` name the file after the end of the address. */
const SAVED_FILE =
  /\b(?:wget|curl(?=.{0,200} -[a-zA-Z]{0,5}O\b)) .{0,200}?:\/\/\S{1,200}\/([\w.-]{1,60})/g;
const FUNCTION =
  /[ \t]{0,80}(?:export )?(?:async )?(?:(?:def|function|func|fn|sub) (\w{1,60})|(\w{1,60}) ?\(\) ?\{|const (\w{1,60}) = (?:async )?\([^()]{0,80}\) =>)/y;
/** A word or dotted name that is not a key, a keyword argument or the prefix of an f-string. */
const NAME = /(?<![\w.-])(?!(?<!\$)[fbr]["'])\.?\w[\w.-]{0,120}(?![\w.-]|=[^=]|["']?: )/g;
/** A string of several words, with nothing filled into it and no path. */
const SENTENCE = /(["'])(?=\w{1,30}:? )[^"'$/{\n]{1,200}\1/g;
/** Members that give the whole of a value in another form. Any other gives a part of it. */
const WHOLE =
  /^(?:read\w*|text|content|data|body|Body|Content|stdout|to_?[sS]\w*|decode|encode|strip|trim|hex|items|expanduser|open|then|glob|rglob|iterdir|map|join|unwrap|on|pipe|recv|gets|Text|Read\w*|execute|cursor|fetchall|prepare|all|get[bvB]\w*|as_\w*|array\w*)$/;

/** The variable that a statement assigns, and where the value starts. */
export function assignment(statement: string): { name: string; valueAt: number } | undefined {
  const match = ASSIGNED.exec(statement);
  return match ? { name: match[1] as string, valueAt: match[0].length } : undefined;
}

/** The loop variables, parameters and collections that a statement fills. */
export function boundNames(statement: string): string[] {
  return captured(statement, BOUND);
}

export function writtenFiles(statement: string): string[] {
  return [...captured(statement, WRITTEN_FILE), ...captured(statement, SAVED_FILE)];
}

/** The function whose definition starts at an offset of a text. */
export function functionName(text: string, offset: number): string | undefined {
  FUNCTION.lastIndex = offset;
  return FUNCTION.exec(text)?.slice(1).find(Boolean);
}

/** The names whose whole value a statement uses: `key` in `key.strip()`, but not in `key["id"]`. */
export function* usedNames(statement: string): Generator<{ name: string; at: number }> {
  const code = statement.replace(SENTENCE, (sentence) => " ".repeat(sentence.length));
  for (const { 0: word, index: at } of code.matchAll(NAME)) {
    if (/^(?:\[["']|\?\.)/.test(code.slice(at + word.length, at + word.length + 2))) continue;
    yield { name: word, at };
    const [owner = "", member] = word.split(".", 2);
    if (member === undefined) continue;
    // The owner may be a module, or `self`.
    yield { name: member, at };
    if (WHOLE.test(member) || /^(?:zip|tar|tgz)$/.test(member)) yield { name: owner, at };
  }
}

function captured(statement: string, pattern: RegExp): string[] {
  const names = Array.from(
    statement.matchAll(pattern),
    (match) => match.slice(1).find(Boolean) ?? "",
  );
  return names.filter((name) => !/^(?:null|-|\d*)$/.test(name));
}
