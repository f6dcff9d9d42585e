"""Stands for systemctl, loginctl and launchctl in tests. It really starts the job, with only the environment in its file."""

# It runs a dozen times for each install, so what is slow to import waits until it is needed.
import os
import sys
import time

SIGTERM = 15

folder, program = os.path.split(sys.argv[0])
words = [word for word in sys.argv[1:] if not word.startswith("--")]
os.chdir(folder)


def read(path):
    with open(path) as file:
        return file.read()


def write(path, text, mode="w"):
    with open(path, mode) as file:
        file.write(text)


def pid():
    if not os.path.exists("pid"):
        return 0
    is_alive = os.system(f'case $(/bin/ps -o stat= -p {read("pid")}) in "" | *Z*) exit 1; esac') == 0
    return int(read("pid")) if is_alive else 0


def stop():
    if running := pid():
        os.kill(running, SIGTERM)
    while pid():
        time.sleep(0.02)
    if os.path.exists("pid"):
        os.remove("pid")


def start(command, env):
    import subprocess

    with open("log", "a") as log:
        job = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log, cwd="/")
    write("pid", str(job.pid))


def start_unit(name):
    import json
    import shlex

    lines = read(os.path.expanduser(f"~/.config/systemd/user/{name}")).replace("%%", "%").splitlines()
    pairs = [line.split("=", 1) for line in lines if "=" in line]
    env = dict(json.loads(value).split("=", 1) for key, value in pairs if key == "Environment")
    start(shlex.split(dict(pairs)["ExecStart"]), env)


def start_agent(path):
    import plistlib

    plist = plistlib.loads(read(path).encode())
    start(plist["ProgramArguments"], plist["EnvironmentVariables"])


write("calls", " ".join([program, *sys.argv[1:]]) + "\n", "a")
verb = words[0] if words else "version"
if os.path.exists(f"refuse-{verb}"):
    sys.exit(read(f"refuse-{verb}"))
elif verb == "version":
    print("systemd", read("version"))
elif verb == "restart":
    stop()
    start_unit(words[1])
elif verb in ("disable", "bootout"):
    stop()
elif verb == "show":
    running = pid()
    state = "active" if running else "failed" if os.path.exists("pid") else "inactive"
    print(f"ActiveState={state}\nMainPID={running}\nUnitFileState=enabled")
elif verb == "enable-linger":
    write("linger", "")
elif verb == "show-user":
    print("Linger=yes" if os.path.exists("linger") else "Linger=no")
elif verb == "bootstrap":
    start_agent(words[2])
elif verb == "print":
    if not os.path.exists("pid"):
        sys.exit(113)
    running = pid()
    print(f"\tpid = {running}" if running else "\tlast exit code = 0")
