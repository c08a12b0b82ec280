//! Spreadsheets to typed records.
