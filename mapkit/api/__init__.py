"""One module a job: what the command line, the editor and scripts all call."""
