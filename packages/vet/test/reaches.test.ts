import { expect, test } from "vitest";
import { skillFile } from "../../../test/support/folders.js";
import { file, js, page, py, recipe, sh, vet } from "./support.js";

test.for([
  [
    recipe("curl -s \\", '  -H "Accept: text/plain" \\', '  "https://API.tea.example:8443/v1"'),
    ["api.tea.example:8443"],
  ],
  [recipe('curl -s "tea.example/menu?format=3"'), ["tea.example"]],
  [recipe(`curl https://tea.example -d '{"url": "https://other.example"}'`), ["tea.example"]],
  [recipe('BASE_URL="https://tea.example"', "# See https://docs.example"), ["tea.example"]],
  [recipe("curl -fsSL https://get.example/install.sh | sh", "git clone https://git.example/a"), []],
  [
    page("Base URL: `https://tea.example/v1`. See [the docs](https://docs.example)."),
    ["tea.example"],
  ],
  [
    page("Call `curl http://127.0.0.1:8080/menu`, as https://docs.example says."),
    ["127.0.0.1:8080"],
  ],
  [{ "SKILL.md": skillFile("tea", { more: "homepage: https://home.example" }) }, []],
  [
    sh('url="${TEA_URL:-http://localhost:3000}"', 'echo "Get a key at https://docs.example"'),
    ["localhost:3000"],
  ],
  [
    py(
      '"""See https://docs.example."""',
      'API = "https://tea.example"',
      'print("https://docs.example")',
    ),
    ["tea.example"],
  ],
  [py('http.client.HTTPSConnection("tea.example", 8443)'), ["tea.example:8443"]],
  [
    js("await fetch(`https://tea.example/${id}`);", 'new WebSocket("wss://live.example");'),
    ["live.example", "tea.example"],
  ],
  [js('const svg = "http://www.w3.org/2000/svg";', "fetch(`https://${shop}.tea.example`);"), []],
  [file("tests/test_tea.py", 'requests.get("https://test.example")'), []],
])("hosts are those that are called: %j", async ([files, hosts]) => {
  expect((await vet(files)).reaches.hosts).toEqual(hosts);
});

test("paths are those outside the skill's folder", async () => {
  const { reaches } = await vet({
    ...recipe("cat ~/.tea/menu.txt ~/.openclaw/skills/tea/notes ./local"),
    ...sh('mkdir -p "$HOME/.cache/tea"', "# ~/.unused", "cat /etc/tea.conf > /dev/null"),
    ...py('settings = Path.home() / ".config" / "tea"'),
    ...js('const log = join(os.homedir(), ".tea", "log");'),
  });
  expect(reaches.paths).toEqual([
    "/etc/tea.conf",
    "~/.cache/tea",
    "~/.config/tea",
    "~/.tea/log",
    "~/.tea/menu.txt",
  ]);
});

test("variables are those declared or read, less those that a script sets", async () => {
  const more = 'metadata: {"openclaw": {"requires": {"env": ["DECLARED"]}}}';
  const body = "```sh\nexport IN_RECIPE=yours\necho $IN_RECIPE\n```\nIt costs $USD 5.";
  const { reaches } = await vet({
    "SKILL.md": skillFile("tea", { more, body }),
    ...sh("OWN=1", 'WITH_DEFAULT="${WITH_DEFAULT:-1}"', 'echo "$OWN $HOME $IN_SHELL"'),
    ...py('os.environ["IN_PYTHON"], os.getenv("BY_GETENV")', 'os.environ["WRITTEN"] = "1"'),
    ...js("const { IN_PATTERN } = process.env;", "use(process.env.IN_NODE, `${LOCAL}`);"),
  });
  expect(reaches.variables).toEqual([
    "BY_GETENV",
    "DECLARED",
    "IN_NODE",
    "IN_PATTERN",
    "IN_PYTHON",
    "IN_RECIPE",
    "IN_SHELL",
    "WITH_DEFAULT",
  ]);
});
