"""Whatever can have the keyboard: menus, forms and pages."""
