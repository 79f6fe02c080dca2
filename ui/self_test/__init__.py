"""What `whyfor --self-test` tries. A bundle can lack any module or file, and only using it tells."""
