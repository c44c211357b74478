"""What every cog is built from: screens, replies, safe text and the routing of presses."""
