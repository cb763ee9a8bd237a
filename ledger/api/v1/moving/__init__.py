"""Taking a group along: its file's download link, and starting a group from one."""
