"""A load client that visits Weft and Blazor as a browser does, and checks every reply."""
