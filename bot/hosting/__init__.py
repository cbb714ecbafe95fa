"""What the person who runs the bot needs: set-up, checks, backups and monitoring."""
