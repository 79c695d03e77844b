"""What clients send, parsed. Every refusal names the field and what it should hold."""
