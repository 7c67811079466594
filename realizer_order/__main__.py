"""`python -m realizer_order`."""

from realizer_order.cli import main

if __name__ == "__main__":
    main()
