//! Songs and sound effects for the Cartwright sound driver.
