"""The report: its panel, its dialogs, and the exports that need Qt to paint."""
