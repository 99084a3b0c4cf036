"""Many routes over one map, as quickly as can be, with no trace. Start at router.py."""
