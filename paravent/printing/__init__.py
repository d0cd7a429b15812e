"""Printouts, drawn with ReportLab."""
