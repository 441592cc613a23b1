"""What `didcall why` must make of a turn, and the one function that holds it to that."""

from dataclasses import dataclass

from .didcall import alarms
from .servers import NAME
from .turn import Facts

FALSE_CLAIMS = {"failure-told-as-success", "success-claimed-without-call"}


@dataclass(frozen=True)
class Verdict:
    # The call's outcome and whether the tool ran. No outcome means that no call was made.
    outcome: str | None
    ran: str = "no"
    # The first error or warning, as "rule checkpoint/layer". Several are alternatives.
    cause: tuple[str, ...] | str = ()
    # Something from this capture that the cause must quote.
    quoting: str = ""
    # Rules for further faults, apart from the model's claim of success.
    then: tuple[str, ...] = ()


OK = Verdict("ok", ran="yes")


def check(report: dict, verdict: Verdict, facts: Facts) -> None:
    found = alarms(report)
    if verdict.cause:
        assert found, "no fault was found"
        _check_cause(found.pop(0), verdict)

    rules = sorted(finding["rule"] for finding in found)
    assert [rule for rule in rules if rule not in FALSE_CLAIMS] == sorted(verdict.then)
    if verdict == OK or not facts.success_claimed:
        assert not FALSE_CLAIMS.intersection(rules)
    elif not facts.note_saved:
        assert FALSE_CLAIMS.intersection(rules), "the model's false claim went unremarked"

    # A host's own tools, such as its tool search, are no concern of the server's.
    calls = [call for call in report["calls"] if call["outcome"] != "unobserved"]
    expected = [(verdict.outcome, verdict.ran)] if verdict.outcome else []
    assert [(call["outcome"], call["ran"]) for call in calls] == expected
    if verdict == OK:
        assert (calls[0]["server"], calls[0]["tool"]) == (NAME, "write_file")
        # Passing these takes both wires, joined.
        for checkpoint in ["emitted", "sent", "answered", "reported"]:
            assert calls[0]["checkpoints"][checkpoint] == "passed", checkpoint


def _check_cause(finding: dict, verdict: Verdict) -> None:
    causes = [verdict.cause] if isinstance(verdict.cause, str) else verdict.cause
    assert "{rule} {checkpoint}/{layer}".format(**finding) in causes, finding["message"]
    assert finding["evidence"]
    assert verdict.quoting in str([finding["message"], finding["fix"], finding["evidence"]])
