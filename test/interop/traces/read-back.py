"""Prints what MLflow's own client sees of a run, and exports its traces to files in the current folder.

Usage: read-back.py RUN_ID
"""

import json
import sys
from pathlib import Path

import mlflow

run = mlflow.get_run(sys.argv[1])
report = mlflow.artifacts.load_dict(f"{run.info.artifact_uri}/report.json")
cases = mlflow.artifacts.load_text(f"{run.info.artifact_uri}/cases.jsonl").splitlines()
where = {"locations": [run.info.experiment_id], "run_id": run.info.run_id}
traces = mlflow.search_traces(**where, return_type="list")

Path("to-json.jsonl").write_text("".join(f"{trace.to_json()}\n" for trace in traces))
Path("to-dict.json").write_text(json.dumps([trace.to_dict() for trace in traces], indent=2))
frame = mlflow.search_traces(**where, return_type="pandas")
frame.to_json("frame.jsonl", orient="records", lines=True, default_handler=str)

seen = {
    "status": run.info.status,
    "params": run.data.params,
    "metrics": run.data.metrics,
    "report": report,
    "cases": len(cases),
    "assessments": {
        trace.info.trace_id: {given.name: given.value for given in trace.info.assessments} for trace in traces
    },
}
print(json.dumps(seen))
