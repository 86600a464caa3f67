import { familyOf, isInterpreter } from "./languages.js";

function setOf(names: string): ReadonlySet<string> {
  return new Set(names.split(/\s+/));
}

/** Programs that run any code, or that serve no one skill's purpose. */
const GENERAL = setOf(`csh tcsh ash nu cmd wsl busybox java go rustc cargo dotnet gcc g++ cc clang
  make cmake just R tclsh expect ipython jupyter xcrun xcodebuild
  npm npx pnpm pnpx yarn bunx corepack uv uvx pip pipx pipenv poetry pdm conda mamba gem bundle
  composer brew apt apt-get dnf yum pacman apk snap port nix nix-shell winget choco scoop mise
  sudo doas su env exec eval command time timeout nohup nice xargs parallel watch xvfb-run script
  tmux screen zellij ssh scp sftp rsync docker podman docker-compose kubectl mcporter
  systemctl launchctl service crontab at open xdg-open start source export set unset alias cd
  curl wget http https httpie xh nc ncat netcat socat telnet ping dig openssl gpg
  git jq yq xmllint awk gawk sed grep egrep rg ag find fd fzf bat sqlite psql mysql redis-cli
  cat head tail less more tee echo printf read test true false sleep date cal bc expr seq
  ls cp mv rm ln mkdir rmdir touch chmod chown install dd stat file which type
  sort uniq cut tr wc diff patch base shasum tar zip unzip gzip
  ps top kill pkill killall pgrep lsof df du free uname whoami hostname uptime
  vi vim nvim nano emacs code`);

/** Whether a tool made of this program would let a model run or reach anything at all. */
export function isGeneralProgram(word: string): boolean {
  return isInterpreter(word) || GENERAL.has(familyOf(word));
}
