#!/bin/sh
# The episode was graded beside its world. One that could not be gets no reward, which Harbor counts as an error.
if [ ! -f /episode/result/reward.json ]; then
    cat /episode/result/failure.txt 2>/dev/null || echo "The service mocksites left no result."
    exit 1
fi
cp /episode/result/reward.json /logs/verifier/reward.json
