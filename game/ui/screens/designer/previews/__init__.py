"""Small real simulations that show and measure the entry being edited. Start at `entries.Preview`."""
