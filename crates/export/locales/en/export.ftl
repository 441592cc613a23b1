no-http = No HTTP traffic was recorded, so the HAR file is empty. To share stdio traffic, use: didcall report -o FILE.didcall
stdio-left-out = A HAR file holds only HTTP, so it lacks the servers on stdio ({ $servers }). To share both, use: didcall report -o FILE.didcall
rule-about = What a run was expected to call, or forbidden to.
