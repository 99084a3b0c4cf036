"""Sheets of exam questions, and their keys."""
