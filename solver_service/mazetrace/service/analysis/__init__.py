"""Experiments: many searches of many mazes. The report on them is written by mazetrace/report."""
