"""Pictures that explain the answer to a query, a diff or a comparison."""
