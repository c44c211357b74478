"""The running program: settings, the client, the landlord and the clock."""
