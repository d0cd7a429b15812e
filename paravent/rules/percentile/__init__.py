"""D100 investigators: three-phase fights, martial arts, chases, sanity."""
