"""What every picture is made with: colours, shapes, lettering and PNG."""
