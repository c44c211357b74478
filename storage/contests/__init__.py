"""The columns, the log and the audit that tables, pools and cups have in common."""
