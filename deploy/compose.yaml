# Runs the site in a container, instead of under systemd. The reverse proxy still runs on the host.
name: alaska
services:
  alaska:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: /etc/alaska.env
    ports:
      # Keep this on 127.0.0.1. The site trusts the X-Forwarded-For header, so only the proxy should connect.
      - "127.0.0.1:8000:8000"
    volumes:
      - data:/var/lib/alaska
    init: true
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
