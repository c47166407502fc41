"""The bot on hosts as they are: full disks, proxies, poolers and the URLs that they hand out."""
