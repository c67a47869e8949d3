"""Reading what people type: text, single values, and the base models of whole tables."""
