#!/bin/sh
echo '{"name": "gpu", "addresses": ["0", "1", "2", "3", "4", "5", "6", "7"]}'
