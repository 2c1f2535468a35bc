apiVersion: v2
name: wiki
version: 1.0.0
description: A small chart for docs/guides/check-a-helm-chart.md.
