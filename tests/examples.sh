#!/bin/sh
# The examples verify themselves. This runs them on other chips and core counts than the default.
set -eu

for example in graph relay softmax sum vector_add; do
    for platform in host 910b4 950; do
        for cores in 1 7 40 1024; do
            ASC_PLATFORM=$platform ASC_CORES=$cores "examples/$example"
        done
    done
done

for example in attention matmul graph neighbours relay softmax sum vector_add; do
    for cores in 1 7 40; do
        ASC_CHECK=strict ASC_CORES=$cores "examples/$example"
    done
done
