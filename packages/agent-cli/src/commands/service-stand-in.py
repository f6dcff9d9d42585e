"""Stands for systemctl, loginctl and launchctl in tests. It really starts the job, with only the environment in its file."""

import json
import os
import plistlib
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

folder = Path(sys.argv[0]).parent
program, words = Path(sys.argv[0]).name, [word for word in sys.argv[1:] if not word.startswith("--")]
with open(folder / "calls", "a") as calls:
    print(program, *sys.argv[1:], file=calls)


def pid():
    file = folder / "pid"
    if not file.exists():
        return 0
    state = subprocess.run(["/bin/ps", "-o", "stat=", "-p", file.read_text()], capture_output=True, text=True).stdout
    return int(file.read_text()) if state.strip() and "Z" not in state else 0


def stop():
    if pid():
        os.kill(pid(), signal.SIGTERM)
    while pid():
        time.sleep(0.02)
    (folder / "pid").unlink(missing_ok=True)


def start(command, env):
    with open(folder / "log", "a") as log:
        job = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log, cwd="/")
    (folder / "pid").write_text(str(job.pid))


def start_unit(name):
    lines = (Path.home() / ".config/systemd/user" / name).read_text().replace("%%", "%").splitlines()
    pairs = [line.split("=", 1) for line in lines if "=" in line]
    env = dict(json.loads(value).split("=", 1) for key, value in pairs if key == "Environment")
    start(shlex.split(dict(pairs)["ExecStart"]), env)


verb = words[0] if words else "version"
if (folder / f"refuse-{verb}").exists():
    sys.exit((folder / f"refuse-{verb}").read_text())
elif verb == "version":
    print("systemd", (folder / "version").read_text())
elif verb == "restart":
    stop()
    start_unit(words[1])
elif verb in ("disable", "bootout"):
    stop()
elif verb == "show":
    state = "active" if pid() else "failed" if (folder / "pid").exists() else "inactive"
    print(f"ActiveState={state}\nMainPID={pid()}\nUnitFileState=enabled")
elif verb == "enable-linger":
    (folder / "linger").touch()
elif verb == "show-user":
    print("Linger=yes" if (folder / "linger").exists() else "Linger=no")
elif verb == "bootstrap":
    plist = plistlib.loads(Path(words[2]).read_bytes())
    start(plist["ProgramArguments"], plist["EnvironmentVariables"])
elif verb == "print":
    sys.exit(113) if not (folder / "pid").exists() else print(f"\tpid = {pid()}" if pid() else "\tlast exit code = 0")
