"""Stages one turn of a real host, with didcall on both wires.

`hosts` and `servers` set up the real programs, `model` is the scripted model, `turn` puts them
together, and `verdicts` says what `didcall why` must make of the capture.
"""
