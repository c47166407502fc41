"""What people type and send is taken as they meant it, or they are asked."""
