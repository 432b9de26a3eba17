"""What every part of the package needs: limits, progress, types, phrases and the warning."""
