-- The clock looks at every running pool at once, and brings it under today's rules for a result.
UPDATE pools SET due_at = 0 WHERE closed_at IS NULL;
