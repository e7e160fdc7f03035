"""What puts dots on a sheet. It is imported when it is first used, to keep the start quick."""
