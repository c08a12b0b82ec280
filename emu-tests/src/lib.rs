//! Headless Game Boy testing in SameBoy and mGBA.
