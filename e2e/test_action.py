"""The GitHub Action: linted, and its step run as a runner would, on the example in the docs."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from stage.model import Call, ScriptedModel
from stage.programs import PATIENCE_SECONDS, ROOT, provide, python

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
EXAMPLE = ROOT / "docs" / "example"
WORKFLOW = yaml.safe_load((EXAMPLE / "workflow.yml").read_text())
MANUAL = (ROOT / "docs" / "ci.md").read_text()


@pytest.fixture
def step(binary, sandbox):
    """Runs the action's first step. Gives its status, its log, the job summary and the reports."""

    def step(inputs, env=None, path=binary.parent):
        first, files = ACTION["runs"]["steps"][0], sandbox.logs
        inputs = {name: it.get("default", "") for name, it in ACTION["inputs"].items()} | inputs
        given = {
            name: inputs[re.fullmatch(r"\$\{\{ inputs\.(\S+) }}", value)[1]]
            for name, value in first["env"].items()
        }
        for name in ["GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT", "GITHUB_PATH"]:
            given[name] = files / name
            given[name].write_text("")
        given |= {"GITHUB_ACTION_PATH": ROOT, "RUNNER_TEMP": files, "HOME": sandbox.home}
        given |= {"PATH": f"{path}:{python('mcp2').parent}:{os.defpath}", **(env or {})}
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", first["run"]],
            cwd=sandbox.work,
            env=given,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        reports = given["GITHUB_OUTPUT"].read_text().removeprefix("reports=").strip()
        names = sorted(file.name for file in Path(reports).iterdir()) if reports else []
        summary = given["GITHUB_STEP_SUMMARY"].read_text()
        return done.returncode, done.stdout + done.stderr, summary, names

    return step


@pytest.mark.skipif(not shutil.which("micromamba"), reason="needs micromamba for actionlint")
def test_the_action_and_the_example_pass_actionlint(tmp_path):
    workflows = tmp_path / ".github" / "workflows"
    for folder in [workflows, tmp_path / ".git", tmp_path / "didcall"]:
        folder.mkdir(parents=True)
    shutil.copy(ROOT / "action.yml", tmp_path / "didcall")
    shutil.copy(EXAMPLE / "workflow.yml", workflows)
    # actionlint reads only an action's metadata, so its steps are also given as a workflow.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    steps = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}
    (workflows / "steps.yml").write_text(yaml.safe_dump(steps))
    subprocess.run([provide("actionlint") / "bin" / "actionlint"], cwd=tmp_path, check=True)


def test_the_example_is_red_on_a_fabricated_success_and_green_once_fixed(step, sandbox):
    shutil.copytree(EXAMPLE, sandbox.work, dirs_exist_ok=True)
    call = Call("publish_content", json.dumps({"account_id": "acct_main_01", "title": "Hello"}))

    def build():
        with ScriptedModel([call, "The note is published."]) as model:
            env = {"MODEL": "m", "OPENAI_BASE_URL": f"{model.url}/v1", "OPENAI_API_KEY": "dummy"}
            return step(WORKFLOW["jobs"]["agent"]["steps"][-1]["with"], env)

    status, log, summary, reports = build()
    assert (status, reports) == (1, ["didcall.sarif", "junit.xml", "report.html", "report.md"]), log
    assert "The note is published." in log
    assert re.search(r"```text\n(.*?)```", MANUAL, re.S)[1] in log
    assert "fabricated-success" in summary

    diff = re.search(r"```diff\n(.*?)```", MANUAL, re.S)[1].splitlines(keepends=True)
    before, after = ("".join(line[1:] for line in diff if line[0] != sign) for sign in "+-")
    agent = sandbox.work / "agent.py"
    agent.write_text(agent.read_text().replace(before, after))
    status, log, summary, _ = build()
    assert status == 0, log
    assert "All 3 expectations are met" in summary


def test_inputs_are_never_shell_code(step, sandbox):
    odd = "$(touch made) `touch made` ; touch made"
    status, log, *_ = step({"run": f"echo {odd} 'a  b' *", "expect": f't a="{odd}"\r\n\n'})
    assert status == 1
    assert f"{odd} a  b *" in log
    assert f'expect t a="{odd}"' in log
    assert not list(sandbox.work.iterdir())


@pytest.mark.parametrize(
    ("inputs", "status"),
    [
        ({}, 2),
        ({"run": "true", "check": "x"}, 2),
        ({"run": "echo 'open"}, 2),
        ({"check": "x", "forbid": "t"}, 2),
        ({"run": "true"}, 2),
        ({"run": "sh -c 'exit 7'"}, 7),
    ],
)
def test_a_step_that_judged_nothing_is_never_green(step, inputs, status):
    assert step(inputs)[0] == status


def test_check_builds_didcall_if_there_is_none_and_writes_the_summary(step, binary, sandbox):
    # A release build takes minutes, so this cargo hands over the binary under test.
    cargo = sandbox.home / "cargo"
    link = f'mkdir -p "$folder/release" && ln -s {shlex.quote(str(binary))} "$folder/release"'
    cargo.write_text(f"#!/bin/sh\nfor folder; do :; done\ntest -f Cargo.lock && {link}\n")
    cargo.chmod(0o755)
    server = "-- sh -c 'echo no database >&2; exit 1'"
    status, log, summary, reports = step({"check": server}, path=sandbox.home)
    assert (status, reports) == (1, ["check.txt"]), log
    assert re.search(r"(?m)^    .*no database", summary)
